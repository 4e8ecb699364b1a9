// Epidemiology: the peak of an outbreak for many rates of contact, by Runge and Kutta's method in double precision.
double2 slope(double2 y, double contact) { return (double2)(-contact * y.x * y.y, (contact * y.x - 0.1) * y.y); }

kernel void epidemic(global double *peak, global const double *contact, int steps)
{
    int i = get_global_id(0);
    double2 y = (double2)(0.999, 0.001);
    double most = 0.0, rate = contact[i];
    for (int t = 0; t < steps; t++) {
        double2 a = slope(y, rate), b = slope(y + 0.5 * a, rate), c = slope(y + 0.5 * b, rate), d = slope(y + c, rate);
        y += (a + 2.0 * (b + c) + d) / 6.0;
        most = fmax(most, y.y);
    }
    peak[i] = most;
}
