// Finance: Monte Carlo paths, from a 64-bit generator and the Box-Muller transform.
static float draw(ulong *state)
{
    *state = *state * 6364136223846793005UL + 1442695040888963407UL;
    return ((uint)(*state >> 41) + 0.5f) / 8388608.0f;
}

kernel void asian_option(global float *payoffs, global const ulong *seeds, float drift, float spread, int steps)
{
    size_t path = get_global_id(0);
    ulong state = seeds[path];
    float price = 100.0f, total = 0.0f;
    for (int step = 0; step < steps; step++) {
        float radius = sqrt(-2.0f * log(draw(&state)));
        price *= exp(drift + spread * radius * cos(2.0f * M_PI_F * draw(&state)));
        total += price;
    }
    payoffs[path] = fmax(total / steps - 100.0f, 0.0f);
}
