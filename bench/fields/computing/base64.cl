// Text: three bytes become four letters.
constant char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

kernel void base64(global uchar *text, global const uchar *bytes)
{
    size_t i = get_global_id(0);
    uint bits = bytes[3 * i] << 16 | bytes[3 * i + 1] << 8 | bytes[3 * i + 2];
    for (int k = 0; k < 4; k++)
        text[4 * i + k] = letters[bits >> (18 - 6 * k) & 63];
}
