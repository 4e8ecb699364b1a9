// Construction: the force of the bars on each joint. A joint's list of bars ends at a negative number.
float3 pull(float3 from, float3 to, float rest)
{
    float span = distance(from, to);
    if (span <= rest)
        return 0.0f;
    return (to - from) * ((span - rest) / span);
}

kernel void truss(global float *forces, global const float *joints, global const int *others, global const float *rests,
                  int most)
{
    int i = get_global_id(0), n = get_global_size(0);
    float3 here = vload3(i, joints), force = 0.0f;
    for (int bar = 0; bar < most && others[bar * n + i] >= 0; bar++)
        force += pull(here, vload3(others[bar * n + i], joints), rests[bar * n + i]);
    vstore3(force, i, forces);
}
