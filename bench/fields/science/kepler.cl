// Astronomy: Kepler's equation by Newton's method, in double precision, until it has converged.
kernel void kepler(global double *anomaly, global const double *mean, global const double *eccentricity)
{
    size_t i = get_global_id(0);
    double m = mean[i], e = eccentricity[i], angle = e < 0.8 ? m : M_PI, change;
    do {
        change = (angle - e * sin(angle) - m) / (1.0 - e * cos(angle));
        angle -= change;
    } while (fabs(change) > 1e-12);
    anomaly[i] = angle;
}
