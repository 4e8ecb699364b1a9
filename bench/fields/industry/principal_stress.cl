// Structures: the greatest eigenvalue of each element's symmetric stress tensor, by Cardano's formula.
kernel void principal_stress(global float *greatest, global const float *tensors)
{
    global const float *s = tensors + 6 * get_global_id(0);
    float mean = (s[0] + s[1] + s[2]) / 3.0f, a = s[0] - mean, b = s[1] - mean, c = s[2] - mean;
    float size = sqrt((a * a + b * b + c * c + 2.0f * (s[3] * s[3] + s[4] * s[4] + s[5] * s[5])) / 6.0f);
    float determinant = a * b * c + 2.0f * s[3] * s[4] * s[5] - a * s[5] * s[5] - b * s[4] * s[4] - c * s[3] * s[3];
    float angle = acos(clamp(determinant / (2.0f * size * size * size), -1.0f, 1.0f)) / 3.0f;
    greatest[get_global_id(0)] = mean + 2.0f * size * cos(angle);
}
