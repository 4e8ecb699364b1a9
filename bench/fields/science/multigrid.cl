// Linear solvers: a fine grid restricted to one half as large, by full weighting.
kernel void multigrid(global double *coarse, global const double *fine, int n)
{
    int x = get_global_id(0), y = get_global_id(1), pitch = 2 * n + 1, at = (2 * y + 1) * pitch + 2 * x + 1;
    double sides = fine[at - 1] + fine[at + 1] + fine[at - pitch] + fine[at + pitch];
    double corners = fine[at - pitch - 1] + fine[at - pitch + 1] + fine[at + pitch - 1] + fine[at + pitch + 1];
    coarse[y * n + x] = 0.25 * fine[at] + 0.125 * sides + 0.0625 * corners;
}
