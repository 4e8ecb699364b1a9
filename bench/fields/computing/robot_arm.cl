// Robotics: where a planar arm's hand is, for many settings of its joints.
kernel void robot_arm(global float2 *hand, global const float *angles, constant float *lengths, int joints)
{
    int i = get_global_id(0);
    float2 place = 0.0f;
    float heading = 0.0f;
    for (int j = 0; j < joints; j++) {
        heading += angles[i * joints + j];
        float cosine, sine = sincos(heading, &cosine);
        place += lengths[j] * (float2)(cosine, sine);
    }
    hand[i] = place;
}
