// Trading: each work-item sorts a few prices by insertion, and gives their median.
#define QUOTES 15

kernel void order_book(global int *median, global const int *quotes, int count)
{
    int i = get_global_id(0), sorted[QUOTES];
    for (int k = 0; k < QUOTES; k++) {
        int price = quotes[k * count + i], j = k;
        for (; j > 0 && sorted[j - 1] > price; j--)
            sorted[j] = sorted[j - 1];
        sorted[j] = price;
    }
    median[i] = sorted[QUOTES / 2];
}
