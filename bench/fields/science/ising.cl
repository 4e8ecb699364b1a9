// Statistical physics: a Metropolis sweep of one colour of a lattice of spins, with a hash for its random numbers.
kernel void ising(global char *next, global const char *own, global const char *other, int n, float beta)
{
    int x = get_global_id(0), y = get_global_id(1), at = y * n + x;
    int beside = y % 2 ? (x + 1) % n : (x + n - 1) % n;
    int field = other[at] + other[y * n + beside] + other[(y + 1) % n * n + x] + other[(y + n - 1) % n * n + x];
    uint noise = at * 0x9E3779B1u;
    noise = (noise ^ noise >> 15) * 0x85EBCA6Bu;
    char spin = own[at];
    next[at] = (noise >> 8) * 0x1p-24f < exp(-2.0f * beta * field * spin) ? -spin : spin;
}
