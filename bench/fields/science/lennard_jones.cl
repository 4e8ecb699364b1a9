// Molecular dynamics: forces from a list of neighbours, with a cut-off.
kernel void lennard_jones(global float4 *force, global const float4 *position, global const int *neighbours,
                          int count, float cutoff2, int atoms)
{
    uint atom = get_global_id(0);
    float4 own = position[atom], sum = 0.0f;
    for (int j = 0; j < count; j++) {
        float4 other = position[neighbours[j * atoms + atom]];
        float dx = own.x - other.x, dy = own.y - other.y, dz = own.z - other.z;
        float r2 = dx * dx + dy * dy + dz * dz;
        if (r2 < cutoff2) {
            float inverse2 = 1.0f / r2, inverse6 = inverse2 * inverse2 * inverse2;
            float strength = inverse2 * inverse6 * (1.5f * inverse6 - 2.0f);
            sum.x += dx * strength;
            sum.y += dy * strength;
            sum.z += dz * strength;
        }
    }
    force[atom] = sum;
}
