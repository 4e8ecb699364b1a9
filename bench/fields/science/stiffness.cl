// Structural mechanics: the conduction matrix of each linear tetrahedron of a mesh.
kernel void stiffness(global float *matrices, global const int4 *elements, global const float4 *nodes)
{
    int e = get_global_id(0);
    int4 corner = elements[e];
    float3 origin = nodes[corner.x].xyz;
    float3 a = nodes[corner.y].xyz - origin, b = nodes[corner.z].xyz - origin, c = nodes[corner.w].xyz - origin;
    float3 normal[4] = {0.0f, cross(b, c), cross(c, a), cross(a, b)};
    normal[0] = -normal[1] - normal[2] - normal[3];
    float scale = 1.0f / (6.0f * fabs(dot(a, normal[1])));
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            matrices[e * 16 + i * 4 + j] = scale * dot(normal[i], normal[j]);
}
