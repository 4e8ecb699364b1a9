// Surveying: the highest lidar return in each cell of a grid, in whole centimetres. Returns of class 7 are noise.
kernel void canopy(global int *highest, global const float4 *returns, int cells)
{
    float4 point = returns[get_global_id(0)];
    int2 cell = convert_int2_rtn(point.xy);
    if (point.w != 7.0f && cell.x >= 0 && cell.y >= 0 && cell.x < cells && cell.y < cells)
        atomic_max(highest + cell.y * cells + cell.x, (int)(100.0f * point.z));
}
