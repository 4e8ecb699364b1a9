// Navigation: a satellite's place at given times, from a Chebyshev series for each interval and axis.
kernel void ephemeris(global double *places, global const double *times, global const double *series, int terms)
{
    int i = get_global_id(0), interval = (int)times[i];
    double t = 2.0 * (times[i] - interval) - 1.0;
    for (int axis = 0; axis < 3; axis++) {
        global const double *own = series + (3 * interval + axis) * terms;
        double next = 0.0, later = 0.0;
        for (int k = terms - 1; k > 0; k--) {
            double now = own[k] + 2.0 * t * next - later;
            later = next;
            next = now;
        }
        places[3 * i + axis] = own[0] + t * next - later;
    }
}
