// Aerodynamics: the three derivatives in each element of 8 by 8 by 8 points, squared and summed.
kernel void spectral_elements(global float *energy, global const float *u, global const float *derivative)
{
    local float values[8][8][8], d[8][8];
    int i = get_local_id(0), j = get_local_id(1), start = get_group_id(1) * 512;
    d[j][i] = derivative[j * 8 + i];
    for (int k = 0; k < 8; k++)
        values[k][j][i] = u[start + k * 64 + j * 8 + i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 8; k++) {
        float r = 0.0f, s = 0.0f, t = 0.0f;
        for (int m = 0; m < 8; m++) {
            r += d[i][m] * values[k][j][m];
            s += d[j][m] * values[k][m][i];
            t += d[k][m] * values[m][j][i];
        }
        energy[start + k * 64 + j * 8 + i] = r * r + s * s + t * t;
    }
}
