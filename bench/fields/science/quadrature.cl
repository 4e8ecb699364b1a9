// Optics: a Fresnel integral for each point of a screen, by Simpson's rule.
kernel void quadrature(global float *integral, float spacing, int intervals)
{
    float h = get_global_id(0) * spacing / intervals, sum = 0.0f;
    for (int k = 0; k <= intervals; k++)
        sum += (k == 0 || k == intervals ? 1 : k % 2 ? 4 : 2) * cos(k * h * k * h);
    integral[get_global_id(0)] = sum * h / 3.0f;
}
