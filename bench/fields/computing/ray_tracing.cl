// Graphics: a ray for each pixel through a list of spheres, and a second one towards the light.
typedef struct { float3 origin, direction; } Ray;

static int trace(Ray ray, constant float4 *spheres, int count, float *distance)
{
    int hit = -1;
    *distance = 1e9f;
    for (int i = 0; i < count; i++) {
        float3 towards = spheres[i].xyz - ray.origin;
        float along = dot(towards, ray.direction);
        float inside = along * along - dot(towards, towards) + spheres[i].w * spheres[i].w;
        if (inside < 0.0f)
            continue;
        float t = along - sqrt(inside);
        if (t > 1e-2f && t < *distance) {
            *distance = t;
            hit = i;
        }
    }
    return hit;
}

kernel void ray_tracing(global float *picture, constant float4 *spheres, int count, int side)
{
    int x = get_global_id(0), y = get_global_id(1);
    Ray ray = {0.0f, normalize((float3)((x + 0.5f) / side - 0.5f, (y + 0.5f) / side - 0.5f, 1.0f))};
    float distance, shade = 0.0f;
    int hit = trace(ray, spheres, count, &distance);
    if (hit >= 0) {
        Ray to_light = {ray.direction * distance, (float3)(0.48f, 0.6f, -0.64f)};
        float3 normal = normalize(to_light.origin - spheres[hit].xyz);
        shade = 0.1f;
        if (trace(to_light, spheres, count, &distance) < 0)
            shade += fmax(dot(normal, to_light.direction), 0.0f);
    }
    picture[y * side + x] = shade;
}
