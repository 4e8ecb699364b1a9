// Quantum chemistry: an orbital's density on a grid, from Gaussians. Each is (x, y, z, exponent, weight).
kernel void orbitals(global double *density, global const double *gaussians, int count)
{
    size_t i = get_global_id(0), j = get_global_id(1), k = get_global_id(2), n = get_global_size(0);
    double amplitude = 0.0;
    for (int g = 0; g < count; g++) {
        global const double *own = gaussians + 5 * g;
        double dx = (double)i / n - own[0], dy = (double)j / n - own[1], dz = (double)k / n - own[2];
        double power = own[3] * (dx * dx + dy * dy + dz * dz);
        if (power < 30.0)
            amplitude += own[4] * exp(-power);
    }
    density[(k * n + j) * n + i] = amplitude * amplitude;
}
