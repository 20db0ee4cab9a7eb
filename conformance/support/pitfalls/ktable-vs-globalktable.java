record Sale(String shopId) {}
