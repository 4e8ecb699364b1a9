// Combustion: the rates of reactions by Arrhenius's law, in double precision.
kernel void combustion(global double *rates, global const double *temperature, constant double *parameters, int count)
{
    int cell = get_global_id(0), cells = get_global_size(0);
    double t = temperature[cell], log_t = log(t);
    for (int r = 0; r < count; r++)
        rates[r * cells + cell] = parameters[3 * r] * exp(parameters[3 * r + 1] * log_t - parameters[3 * r + 2] / t);
}
