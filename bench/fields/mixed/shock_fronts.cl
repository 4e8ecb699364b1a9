// Gas dynamics: the fifth-order WENO value at each cell's right face, on a ring.
double square(double x) { return x * x; }

kernel void shock_fronts(global double *faces, global const double *u, int n)
{
    int i = get_global_id(0);
    double a = u[(i + n - 2) % n], b = u[(i + n - 1) % n], c = u[i], d = u[(i + 1) % n], e = u[(i + 2) % n];
    double left = 0.1 / square(1e-6 + 13.0 / 12 * square(a - 2 * b + c) + 0.25 * square(a - 4 * b + 3 * c));
    double middle = 0.6 / square(1e-6 + 13.0 / 12 * square(b - 2 * c + d) + 0.25 * square(b - d));
    double right = 0.3 / square(1e-6 + 13.0 / 12 * square(c - 2 * d + e) + 0.25 * square(3 * c - 4 * d + e));
    faces[i] = (left * (2 * a - 7 * b + 11 * c) + middle * (5 * c + 2 * d - b) + right * (2 * c + 5 * d - e))
             / (6 * (left + middle + right));
}
