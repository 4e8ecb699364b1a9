// Oceans: a Lax-Friedrichs step of the shallow-water equations, with a cell's three values in a struct.
typedef struct { float h, hu, hv; } Cell;

float3 unpack(Cell c) { return (float3)(c.h, c.hu, c.hv); }
float3 flux_x(float3 c) { return (float3)(c.y, c.y * c.y / c.x + 4.905f * c.x * c.x, c.y * c.z / c.x); }
float3 flux_y(float3 c) { return (float3)(c.z, c.y * c.z / c.x, c.z * c.z / c.x + 4.905f * c.x * c.x); }

kernel void shallow_water(global Cell *next, global const Cell *now, int n, float rate)
{
    int x = get_global_id(0), y = get_global_id(1);
    float3 west = unpack(now[y * n + max(x - 1, 0)]), east = unpack(now[y * n + min(x + 1, n - 1)]);
    float3 south = unpack(now[max(y - 1, 0) * n + x]), north = unpack(now[min(y + 1, n - 1) * n + x]);
    float3 c = 0.25f * (west + east + south + north)
             - rate * (flux_x(east) - flux_x(west) + flux_y(north) - flux_y(south));
    next[y * n + x] = (Cell){c.x, c.y, c.z};
}
