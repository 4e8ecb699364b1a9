// Chemical engineering: a gas's volume from van der Waals's equation, by bisection in double precision.
kernel void gas_states(global double *volume, global const double *pressure, global const double *temperature)
{
    int i = get_global_id(0);
    double low = 0.34, high = 100.0;
    for (int k = 0; k < 40; k++) {
        double v = 0.5 * (low + high);
        if (8.0 * temperature[i] / (3.0 * v - 1.0) - 3.0 / (v * v) > pressure[i])
            low = v;
        else
            high = v;
    }
    volume[i] = low;
}
