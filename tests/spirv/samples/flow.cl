typedef struct { char tag; int2 pair; } Item;
constant int primes[4] = {2, 3, 5, 7};

kernel void k(global int *out, Item item) {
    int i = get_global_id(0), sum = 0, own[4];
    for (int n = 0; n < 4; n++) own[n] = primes[n] * i;
    for (int n = 0; n < i % 7; n++) {
        switch (n) {
        case 1: sum += item.tag; break;
        case 4: continue;
        default: sum += own[n & 3];
        }
    }
    out[i] = sum + (item.pair.yx * (int2)(i, 1)).x;
}
