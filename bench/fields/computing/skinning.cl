// Animation: each vertex is moved by a blend of four bones' matrices.
kernel void skinning(global float4 *out, global const float4 *vertices, global const uchar4 *bones,
                     global const float4 *weights, global const float4 *matrices)
{
    int i = get_global_id(0);
    float4 v = vertices[i], w = weights[i], moved = (float4)(0.0f, 0.0f, 0.0f, 1.0f);
    int4 b = convert_int4(bones[i]) * 3;
    int bone[4] = {b.x, b.y, b.z, b.w};
    float weight[4] = {w.x, w.y, w.z, w.w};
    for (int k = 0; k < 4; k++) {
        global const float4 *m = matrices + bone[k];
        moved.xyz += weight[k] * (float3)(dot(m[0], v), dot(m[1], v), dot(m[2], v));
    }
    out[i] = moved;
}
