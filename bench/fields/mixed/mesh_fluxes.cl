// Aerodynamics: the upwind flux into each cell of an unstructured mesh, through its four faces. A wall has no neighbour.
kernel void mesh_fluxes(global double *change, global const double *value, global const int *neighbours,
                        global const double *flows, int count)
{
    int cell = get_global_id(0);
    if (cell >= count)
        return;
    double sum = 0.0;
    for (int face = 0; face < 4; face++) {
        int other = neighbours[face * count + cell];
        double flow = flows[face * count + cell];
        if (other >= 0)
            sum += flow * (flow > 0.0 ? value[other] : value[cell]);
    }
    change[cell] = sum;
}
