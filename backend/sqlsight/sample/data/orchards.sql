-- An invented fruit growers' cooperative. The varieties are invented too.

CREATE TABLE farms (
  farm_id INTEGER PRIMARY KEY, name TEXT NOT NULL, valley TEXT NOT NULL,
  hectares REAL, altitude_m INTEGER, organic INTEGER NOT NULL CHECK (organic IN (0, 1)), joined_year INTEGER
);
INSERT INTO farms VALUES
(1, 'Millbrook Farm', 'Teal Valley', 42, 110, 0, 1986),
(2, 'High Hedges', 'Teal Valley', 18.5, 340, 1, 2004),
(3, 'Riverbend Orchard', 'Teal Valley', 65, 60, 0, 1979),
(4, 'Stonewall Farm', 'Larch Valley', 27, 420, 1, 2011),
(5, 'Sunny Bank', 'Larch Valley', 12, 280, 0, 1998),
(6, 'Old Priory Orchard', 'Otter Valley', 33, 150, 1, 1992),
(7, 'Foxglove Fields', 'Otter Valley', 9.5, 190, 0, 2019),
(8, 'Windfall Acres', 'Heron Valley', 21, NULL, 1, 2024);

CREATE TABLE varieties (
  variety_id INTEGER PRIMARY KEY, name TEXT NOT NULL, fruit TEXT NOT NULL,
  colour TEXT, ripens_in TEXT, storage_weeks INTEGER, sugar_brix REAL
);
INSERT INTO varieties VALUES
(1, 'Autumn Ember', 'apple', 'red', 'October', 24, 13.8),
(2, 'Early Gold', 'apple', 'yellow', 'August', 4, 12.1),
(3, 'Frost Pippin', 'apple', 'green', 'October', 28, 11.4),
(4, 'Valley Russet', 'apple', 'brown', 'September', 18, 15.2),
(5, 'Butter Bell', 'pear', 'yellow', 'September', 10, 14.5),
(6, 'Winter Keeper', 'pear', 'green', 'October', 28, 12.9),
(7, 'Midnight Heart', 'cherry', 'black', 'July', 2, 19.6),
(8, 'June Ruby', 'cherry', 'red', 'June', 1, 17.3),
(9, 'Gold Drop', 'plum', 'yellow', 'August', 3, 18.1),
(10, 'Dusky Blue', 'plum', 'purple', 'September', 5, NULL),
(11, 'Honey Lantern', 'quince', 'yellow', 'October', 12, 10.7);

CREATE TABLE plots (
  plot_id INTEGER PRIMARY KEY, farm_id INTEGER NOT NULL REFERENCES farms (farm_id),
  variety_id INTEGER NOT NULL REFERENCES varieties (variety_id),
  name TEXT NOT NULL, hectares REAL, trees INTEGER, planted_year INTEGER, irrigation TEXT
);
INSERT INTO plots VALUES
(1, 1, 1, 'Mill Field', 12, 9600, 2008, 'drip'),
(2, 1, 5, 'Weir Meadow', 6.5, 3900, 1999, 'sprinkler'),
(3, 1, 2, 'Long Strip', 4, 3000, 2015, 'drip'),
(4, 2, 4, 'Top Bank', 7, 2100, 1987, NULL),
(5, 2, 9, 'Hedge Corner', 3, 1200, 2012, 'drip'),
(6, 3, 1, 'Flood Meadow', 22, 19800, 2013, 'sprinkler'),
(7, 3, 3, 'Ferry Field', 15, 12000, 2005, 'drip'),
(8, 3, 6, 'Willow End', 9, 5400, 2010, 'drip'),
(9, 3, 7, 'South Wall', 5, 3500, 2018, 'drip'),
(10, 4, 3, 'Quarry Side', 11, 4400, 2011, NULL),
(11, 5, 7, 'Sun Terrace', 4.5, 2700, 2016, 'drip'),
(12, 5, 8, 'Lower Terrace', 3.5, 2300, 2020, 'drip'),
(13, 6, 4, 'Cloister Close', 8, 1600, 1964, NULL),
(14, 6, 5, 'Fishpond Piece', 10, 4800, 2002, 'sprinkler'),
(15, 6, 1, 'Gatehouse', 6, 4200, 2017, 'drip'),
(16, 7, 10, 'Fox Run', 5.5, 2500, 2023, 'drip');

CREATE TABLE harvests (
  harvest_id INTEGER PRIMARY KEY, plot_id INTEGER NOT NULL REFERENCES plots (plot_id),
  year INTEGER NOT NULL, picked_tonnes REAL, rejected_tonnes REAL, grade TEXT
);
INSERT INTO harvests VALUES
(1, 1, 2023, 410, 22, 'A'), (2, 1, 2024, 455, 18, 'A'),
(3, 2, 2023, 150, 14, 'B'), (4, 2, 2024, 128, 25, 'C'),
(5, 3, 2024, 112, 6, 'A'),
(6, 4, 2023, 96, 12, 'B'), (7, 4, 2024, 104, 9, 'B'),
(8, 5, 2024, 38, 4, 'A'),
(9, 6, 2023, 880, 41, 'A'), (10, 6, 2024, 610, 135, 'C'),
(11, 7, 2023, 520, 30, 'B'), (12, 7, 2024, 645, 27, 'A'),
(13, 8, 2023, 230, 11, 'A'), (14, 8, 2024, 244, 16, 'B'),
(15, 9, 2024, 47, 8, 'B'),
(16, 10, 2023, 175, 33, 'C'), (17, 10, 2024, 198, 20, 'B'),
(18, 11, 2023, 44, 3, 'A'), (19, 11, 2024, 51, 2, 'A'),
(20, 12, 2024, 19, NULL, NULL),
(21, 13, 2023, 72, 15, 'C'),
(22, 14, 2023, 205, 13, 'A'), (23, 14, 2024, 221, 10, 'A'),
(24, 15, 2024, 166, 7, 'B');

CREATE TABLE buyers (buyer_id INTEGER PRIMARY KEY, name TEXT NOT NULL, kind TEXT NOT NULL, town TEXT);
INSERT INTO buyers VALUES
(1, 'Greenbasket Stores', 'supermarket', 'Tealmouth'),
(2, 'Otter Cider Press', 'processor', 'Otterford'),
(3, 'Copper Pan Preserves', 'processor', 'Larchgate'),
(4, 'Corn Street Market', 'market', 'Tealmouth'),
(5, 'Daily Fresh', 'supermarket', 'Heronby'),
(6, 'Crate and Barrow', 'wholesaler', 'Tealmouth'),
(7, 'Hilltop Bakery', 'processor', NULL);

CREATE TABLE orders (
  order_id INTEGER PRIMARY KEY, buyer_id INTEGER NOT NULL REFERENCES buyers (buyer_id),
  variety_id INTEGER NOT NULL REFERENCES varieties (variety_id),
  ordered_on TEXT NOT NULL, delivered_on TEXT, tonnes REAL, price_per_tonne INTEGER
);
INSERT INTO orders VALUES
(1, 1, 1, '2023-09-18', '2023-10-20', 320, 780),
(2, 2, 4, '2023-09-25', '2023-10-02', 140, 310),
(3, 5, 3, '2023-10-09', '2023-11-06', 260, 690),
(4, 1, 5, '2023-10-16', '2023-10-23', 110, 920),
(5, 2, 3, '2023-11-13', '2023-11-27', 380, 240),
(6, 4, 8, '2024-06-03', '2024-06-21', 6, 4300),
(7, 1, 7, '2024-06-24', '2024-07-12', 45, 3900),
(8, 3, 7, '2024-07-08', '2024-07-19', 18, 2600),
(9, 3, 9, '2024-07-29', '2024-08-23', 25, 1150),
(10, 4, 2, '2024-08-05', '2024-08-16', 12, 840),
(11, 6, 5, '2024-09-02', '2024-09-27', 95, 860),
(12, 1, 1, '2024-09-16', '2024-10-18', 350, 810),
(13, 2, 4, '2024-09-23', '2024-10-04', 90, 330),
(14, 5, 1, '2024-10-07', NULL, 280, 795),
(15, 6, 6, '2024-10-21', NULL, 130, 880),
(16, 1, 6, '2024-11-04', NULL, 70, 940);
