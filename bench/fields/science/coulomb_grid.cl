// Biophysics: the electrostatic potential of many atoms on a plane.
kernel void coulomb_grid(global float *potential, constant float4 *atoms, int count, float spacing)
{
    int x = get_global_id(0), y = get_global_id(1);
    float3 here = (float3)(x * spacing, y * spacing, 0.0f);
    float sum = 0.0f;
    for (int a = 0; a < count; a++)
        sum += atoms[a].w / distance(here, atoms[a].xyz);
    potential[y * get_global_size(0) + x] = sum;
}
