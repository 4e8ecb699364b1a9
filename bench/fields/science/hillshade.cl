// Cartography: the light on a terrain, from its slope and its aspect.
kernel void hillshade(global float *light, global const float *height, int n, float zenith, float azimuth)
{
    int x = get_global_id(0), y = get_global_id(1);
    global const float *centre = height + (y + 1) * (n + 2) + x + 1;
    float east = centre[1] - centre[-1], north = centre[n + 2] - centre[-n - 2];
    float slope = atan(hypot(east, north)), aspect = atan2(north, -east);
    light[y * n + x] = cos(zenith) * cos(slope) + sin(zenith) * sin(slope) * cos(azimuth - aspect);
}
