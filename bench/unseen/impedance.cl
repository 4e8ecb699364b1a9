// Electronics: a ladder filter's complex impedance at each frequency, in double precision.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

double2 inverse(double2 z)
{
    return (double2)(z.x, -z.y) / dot(z, z);
}

kernel void impedance(global double2 *out, global const double *frequencies, constant double4 *stages, int count)
{
    double omega = 2 * M_PI * frequencies[get_global_id(0)];
    double2 z = (double2)(1, 0);
    for (int n = 0; n < count; n++) {
        double4 stage = stages[n];
        z = inverse(inverse(z) + (double2)(stage.z, omega * stage.w)) + (double2)(stage.x, omega * stage.y);
    }
    out[get_global_id(0)] = z;
}
