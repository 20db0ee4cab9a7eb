record Turbine(String region, long megawatts) {}
