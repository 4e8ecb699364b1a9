// Robotics: how far each ray gets among capsules, by sphere tracing.
typedef struct {
    float4 start, end;
} Capsule;

float distance_to(float3 point, constant Capsule *capsule)
{
    float3 axis = capsule->end.xyz - capsule->start.xyz, offset = point - capsule->start.xyz;
    float along = clamp(dot(offset, axis) / dot(axis, axis), 0.0f, 1.0f);
    return length(offset - along * axis) - capsule->start.w;
}

kernel void clearance(global float *reach, constant Capsule *capsules, int count)
{
    int x = get_global_id(0), y = get_global_id(1), n = get_global_size(0);
    float3 direction = normalize((float3)((float)x / n - 0.5f, (float)y / n - 0.5f, 1.0f));
    float travelled = 0.0f;
    for (int step = 0; step < 24 && travelled < 6.0f; step++) {
        float nearest = 1.0f;
        for (int c = 0; c < count; c++)
            nearest = fmin(nearest, distance_to(travelled * direction, capsules + c));
        if (nearest < 0.01f)
            break;
        travelled += nearest;
    }
    reach[y * n + x] = travelled;
}
