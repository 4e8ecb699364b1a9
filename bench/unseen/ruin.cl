// Insurance: the month in which each simulated fund runs out, or the last one.
float next_uniform(uint *state)
{
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return ((*state >> 9) + 0.5f) / 8388608.0f;
}

kernel void ruin(global int *ends, global const uint *seeds, float reserve, float premium, int months)
{
    uint state = seeds[get_global_id(0)];
    int month = 0;
    for (; month < months; month++) {
        reserve = 1.002f * reserve + premium;
        if (next_uniform(&state) < 0.3f)
            reserve += 3.0f * log(next_uniform(&state));
        if (reserve < 0.0f)
            break;
    }
    ends[get_global_id(0)] = month;
}
