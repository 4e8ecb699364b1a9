// Radio: the min-sum update of an LDPC decoder's check nodes, on 8-bit beliefs stored edge by edge.
kernel void parity_checks(global char *replies, global const char *beliefs, int degree)
{
    int check = get_global_id(0), n = get_global_size(0);
    int least = 127, second = 127, where = 0, sign = 0;
    for (int e = 0; e < degree; e++) {
        int belief = beliefs[e * n + check], size = abs(belief);
        sign ^= belief < 0;
        if (size < least) {
            second = least;
            least = size;
            where = e;
        } else if (size < second) {
            second = size;
        }
    }
    for (int e = 0; e < degree; e++) {
        int size = e == where ? second : least;
        replies[e * n + check] = sign ^ (beliefs[e * n + check] < 0) ? -size : size;
    }
}
