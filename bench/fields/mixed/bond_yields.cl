// Finance: each bond's yield to maturity, by eight steps of Newton's method.
typedef struct {
    float price, coupon;
    int years;
} Bond;

kernel void bond_yields(global float *yields, global const Bond *bonds, int count)
{
    int i = get_global_id(0);
    if (i >= count)
        return;
    Bond bond = bonds[i];
    float rate = 0.03f;
    for (int step = 0; step < 8; step++) {
        float value = 0.0f, slope = 0.0f, discount = 1.0f;
        for (int year = 1; year <= bond.years; year++) {
            float payment = year == bond.years ? bond.coupon + 100.0f : bond.coupon;
            discount /= 1.0f + rate;
            value += payment * discount;
            slope -= year * payment * discount;
        }
        rate -= (value - bond.price) * (1.0f + rate) / slope;
    }
    yields[i] = rate;
}
