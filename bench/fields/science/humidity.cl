// Weather: the relative humidity and the potential temperature of each level of each column.
kernel void humidity(global float *relative, global float *potential, global const float *temperature,
                     global const float *vapour, global const float *surface, int levels)
{
    int column = get_global_id(0), columns = get_global_size(0);
    float pressure = surface[column];
    for (int k = 0; k < levels; k++) {
        int at = k * columns + column;
        float t = temperature[at], c = t - 273.15f, saturation;
        if (c < 0.0f)
            saturation = 611.2f * exp(22.46f * c / (272.62f + c));
        else
            saturation = 611.2f * exp(17.62f * c / (243.12f + c));
        relative[at] = vapour[at] * pressure / (0.622f * saturation);
        potential[at] = t * pow(1e5f / pressure, 0.286f);
        pressure *= exp(-10.0f / t);
    }
}
