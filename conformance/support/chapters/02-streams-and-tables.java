record Rental(String riderId, String tariffId, String rider, String tariff) {
    Rental withRider(String name) { return new Rental(riderId, tariffId, name, tariff); }
    Rental withTariff(String name) { return new Rental(riderId, tariffId, rider, name); }
}
