// Maps: whether each point lies in a polygon, by counting crossings.
kernel void point_in_polygon(global uchar *inside, global const float2 *points, global const float2 *corners, int count)
{
    int i = get_global_id(0);
    float2 p = points[i];
    bool is_inside = false;
    for (int k = 0, j = count - 1; k < count; j = k++) {
        float2 a = corners[k], b = corners[j];
        if ((a.y > p.y) != (b.y > p.y) && p.x < (b.x - a.x) * (p.y - a.y) / (b.y - a.y) + a.x)
            is_inside = !is_inside;
    }
    inside[i] = is_inside;
}
