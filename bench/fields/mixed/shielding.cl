// Reactor physics: a neutron scatters through a slab until it leaves or is absorbed. The result is its collisions.
float draw(uint *state)
{
    *state = *state * 1664525u + 1013904223u;
    return ((*state >> 8) + 0.5f) / 16777216.0f;
}

kernel void shielding(global int *collisions, global const uint *seeds, float thickness)
{
    uint state = seeds[get_global_id(0)];
    float depth = 0.0f, direction = 1.0f;
    int count = 0;
    while (true) {
        depth -= direction * log(draw(&state));
        if (depth < 0.0f || depth > thickness)
            break;
        count++;
        if (draw(&state) < 0.1f)
            break;
        direction = 2.0f * draw(&state) - 1.0f;
    }
    collisions[get_global_id(0)] = count;
}
