// Antennas: one component of the magnetic field from the curl of the electric one, marching along z.
kernel void yee_cells(global float *next, global const float *hx, global const float *ey, global const float *ez,
                      int n, float rate)
{
    int x = get_global_id(0), y = get_global_id(1);
    for (int z = 0; z < n; z++) {
        int at = (z * n + y) * n + x;
        float above = z + 1 < n ? ey[at + n * n] : 0.0f, behind = y + 1 < n ? ez[at + n] : 0.0f;
        next[at] = hx[at] + rate * (above - ey[at] - behind + ez[at]);
    }
}
