KStream<String, Ride> rides = builder.stream("rides");
KTable<String, Driver> drivers = builder.table("drivers");

rides.join(drivers, Receipt::new)
     .to("receipts");
