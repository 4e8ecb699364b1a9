// Particle fluids: each particle's density, from those of the nine cells around it. They are sorted by cell.
kernel void fluid_density(global float *density, global const float2 *places, global const int *starts, int side)
{
    int i = get_global_id(0);
    float2 own = places[i];
    int2 cell = convert_int2(own);
    float sum = 0.0f;
    for (int y = max(cell.y - 1, 0); y <= min(cell.y + 1, side - 1); y++)
        for (int x = max(cell.x - 1, 0); x <= min(cell.x + 1, side - 1); x++)
            for (int j = starts[y * side + x]; j < starts[y * side + x + 1]; j++) {
                float2 d = places[j] - own;
                float near = 1.0f - dot(d, d);
                if (near > 0.0f)
                    sum += near * near * near;
            }
    density[i] = sum;
}
