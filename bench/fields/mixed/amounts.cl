// Data import: parses the signed whole number that begins at each offset of a text.
kernel void amounts(global int *numbers, global const char *text, global const int *offsets)
{
    int field = get_global_id(0), number = 0;
    global const char *at = text + offsets[field];
    bool is_negative = *at == '-';
    for (at += is_negative; *at >= '0' && *at <= '9'; at++)
        number = 10 * number + *at - '0';
    numbers[field] = is_negative ? -number : number;
}
