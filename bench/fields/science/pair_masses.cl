// Particle physics: the invariant mass of the heaviest pair of tracks in each event.
kernel void pair_masses(global float *heaviest, global const float4 *tracks, global const int *starts)
{
    int event = get_global_id(0), end = starts[event + 1];
    float most = 0.0f;
    for (int a = starts[event]; a < end; a++) {
        for (int b = a + 1; b < end; b++) {
            float4 sum = tracks[a] + tracks[b];
            most = fmax(most, sum.w * sum.w - dot(sum.xyz, sum.xyz));
        }
    }
    heaviest[event] = sqrt(most);
}
