// Archives: the year, the month and the day of each count of days.
kernel void dates(global int *packed, global const int *days)
{
    int z = days[get_global_id(0)] + 719468, era = z / 146097, of_era = z % 146097;
    int year = (of_era - of_era / 1460 + of_era / 36524 - of_era / 146096) / 365;
    int of_year = of_era - (365 * year + year / 4 - year / 100), from_march = (5 * of_year + 2) / 153;
    int day = of_year - (153 * from_march + 2) / 5 + 1, month = from_march < 10 ? from_march + 3 : from_march - 9;
    packed[get_global_id(0)] = (year + era * 400 + (month <= 2)) * 10000 + month * 100 + day;
}
