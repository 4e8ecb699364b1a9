// Geometry: each triangle's unit normal and its area, from an indexed mesh.
kernel void face_normals(global float4 *normals, global const float *vertices, global const uint *triangles)
{
    size_t i = get_global_id(0);
    uint3 corners = vload3(i, triangles);
    float3 a = vload3(corners.x, vertices), b = vload3(corners.y, vertices), c = vload3(corners.z, vertices);
    float3 normal = cross(b - a, c - a);
    normals[i] = (float4)(normalize(normal), 0.5f * length(normal));
}
