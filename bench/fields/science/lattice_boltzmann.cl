// Fluid dynamics: one D2Q9 step on a periodic grid, with bounce-back at obstacles.
constant int CX[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
constant int CY[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
constant int OPPOSITE[9] = {0, 3, 4, 1, 2, 7, 8, 5, 6};
constant float WEIGHT[9] = {4.0f / 9, 1.0f / 9, 1.0f / 9, 1.0f / 9, 1.0f / 9, 1.0f / 36, 1.0f / 36, 1.0f / 36, 1.0f / 36};

kernel void lattice_boltzmann(global float *next, global const float *cells, global const uchar *solid,
                              int nx, int ny, float omega)
{
    int x = get_global_id(0), y = get_global_id(1);
    float f[9], density = 0.0f, ux = 0.0f, uy = 0.0f;
    for (int q = 0; q < 9; q++) {
        int from_x = (x - CX[q] + nx) % nx, from_y = (y - CY[q] + ny) % ny;
        f[q] = cells[(q * ny + from_y) * nx + from_x];
        density += f[q];
        ux += CX[q] * f[q];
        uy += CY[q] * f[q];
    }
    if (solid[y * nx + x]) {
        for (int q = 0; q < 9; q++)
            next[(q * ny + y) * nx + x] = f[OPPOSITE[q]];
        return;
    }
    ux /= density;
    uy /= density;
    for (int q = 0; q < 9; q++) {
        float along = CX[q] * ux + CY[q] * uy;
        float balance = WEIGHT[q] * density * (1.0f + 3.0f * along + 4.5f * along * along - 1.5f * (ux * ux + uy * uy));
        next[(q * ny + y) * nx + x] = f[q] + omega * (balance - f[q]);
    }
}
