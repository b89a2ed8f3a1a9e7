-- Invented museums that lend objects to each other's exhibitions. Letter case differs from column to column.

CREATE TABLE museums (
  museum_id INTEGER PRIMARY KEY, name TEXT NOT NULL, city TEXT NOT NULL,
  founded_year INTEGER, annual_visitors INTEGER, ticket_price REAL
);
INSERT INTO museums VALUES
(1, 'Harbour Museum', 'Westmere', 1902, 310000, 9.0),
(2, 'Museum of Time', 'Aldbury Vale', 1968, 145000, 12.5),
(3, 'National Antiquities', 'Kingsford', 1824, 1250000, 0),
(4, 'Glasshouse Gallery', 'Kingsford', 1995, 420000, 16.0),
(5, 'Textile Hall', 'Loomstead', 1931, 88000, 7.5),
(6, 'Science Works', 'Kingsford', 1979, 760000, 14.0),
(7, 'Salt Mine Museum', 'Westmere', 2012, 36000, 11.0),
(8, 'Village Forge', 'Thornby', 1987, NULL, 0);

CREATE TABLE objects (
  object_id INTEGER PRIMARY KEY, title TEXT NOT NULL, museum_id INTEGER NOT NULL REFERENCES museums (museum_id),
  category TEXT NOT NULL, material TEXT, made_year INTEGER, acquired_year INTEGER, weight_kg REAL, insured_value INTEGER
);
INSERT INTO objects VALUES
(1, 'Marine Chronometer', 1, 'Instrument', 'brass', 1791, 1910, 4.2, 180000),
(2, 'Whaler Figurehead', 1, 'Sculpture', 'oak', 1846, 1902, 96, 65000),
(3, 'Chart of the Sounds', 1, 'Map', 'paper', 1688, 1954, 0.3, 92000),
(4, 'Astronomical Clock', 2, 'Instrument', 'brass', 1584, 1968, 210, 950000),
(5, 'Pocket Sundial', 2, 'Instrument', 'silver', 1702, 1983, 0.1, 28000),
(6, 'Lantern Clock', 2, 'Instrument', 'brass', 1660, 2004, 6.5, 41000),
(7, 'River Goddess', 3, 'Sculpture', 'marble', 140, 1831, 640, 2400000),
(8, 'Ceremonial Bowl', 3, 'Vessel', 'silver', 820, 1877, 1.8, 730000),
(9, 'Horse and Rider', 3, 'Sculpture', 'bronze', 310, 1926, 58, 1100000),
(10, 'Painted Wine Jar', 3, 'Vessel', 'clay', NULL, 1862, 12, 150000),
(11, 'World in Two Circles', 3, 'Map', 'paper', 1571, 2011, 0.5, 480000),
(12, 'Blue Wave', 4, 'Sculpture', 'glass', 1998, 1999, 34, 120000),
(13, 'Dragonfly Vase', 4, 'Vessel', 'glass', 1903, 2016, 2.1, 210000),
(14, 'Harvest Tapestry', 5, 'Textile', 'wool', 1515, 1948, 27, 860000),
(15, 'Wedding Shawl', 5, 'Textile', 'silk', 1822, 1975, 0.4, 19000),
(16, 'Pattern Book', 5, 'Book', 'paper', 1868, 2020, 3.3, NULL),
(17, 'Reflecting Telescope', 6, 'Instrument', 'brass', 1783, 1981, 45, 390000),
(18, 'Beam Engine', 6, 'Machine', 'iron', 1812, 1979, 5200, 540000),
(19, 'Star Atlas', 6, 'Book', 'paper', 1729, 2008, 5.6, 135000),
(20, 'Brine Pump', 7, 'Machine', 'iron', 1889, 2012, 870, 22000);

CREATE TABLE exhibitions (
  exhibition_id INTEGER PRIMARY KEY, title TEXT NOT NULL, museum_id INTEGER NOT NULL REFERENCES museums (museum_id),
  theme TEXT NOT NULL, opened_on TEXT, closed_on TEXT, visitors INTEGER, budget INTEGER
);
INSERT INTO exhibitions VALUES
(1, 'Finding Longitude', 1, 'science', '2022-03-12', '2022-09-04', 84000, 220000),
(2, 'Silver and Salt', 3, 'craft', '2022-05-20', '2022-11-13', 196000, 540000),
(3, 'Mapping the Heavens', 6, 'science', '2022-10-01', '2023-04-16', 251000, 610000),
(4, 'Threads of Trade', 5, 'trade', '2023-02-18', '2023-08-27', 31000, 95000),
(5, 'Light Through Glass', 4, 'craft', '2023-04-07', '2023-10-29', 173000, 380000),
(6, 'Gods of the River', 3, 'myth', '2023-09-15', '2024-03-10', 342000, 900000),
(7, 'The Clockwork Age', 6, 'science', '2024-01-26', '2024-07-21', 208000, 970000),
(8, 'Cargo', 1, 'trade', '2024-04-19', '2024-10-06', 67000, 150000),
(9, 'Made by Hand', 3, 'craft', '2024-09-06', NULL, NULL, 460000),
(10, 'Underground', 7, 'science', '2024-11-01', NULL, NULL, 40000);

CREATE TABLE loans (
  loan_id INTEGER PRIMARY KEY, object_id INTEGER NOT NULL REFERENCES objects (object_id),
  exhibition_id INTEGER NOT NULL REFERENCES exhibitions (exhibition_id),
  transport TEXT NOT NULL, fee INTEGER, status TEXT NOT NULL
);
INSERT INTO loans VALUES
(1, 5, 1, 'road', 800, 'RETURNED'),
(2, 17, 1, 'road', 4500, 'RETURNED'),
(3, 11, 1, 'air', 6000, 'RETURNED'),
(4, 5, 2, 'road', 900, 'RETURNED'),
(5, 4, 3, 'road', 15000, 'RETURNED'),
(6, 1, 3, 'rail', 2600, 'RETURNED'),
(7, 11, 3, 'road', 5200, 'RETURNED'),
(8, 5, 3, 'rail', 850, 'RETURNED'),
(9, 3, 4, 'rail', 1400, 'RETURNED'),
(10, 8, 5, 'road', NULL, 'RETURNED'),
(11, 2, 6, 'road', 3100, 'RETURNED'),
(12, 14, 6, 'air', 12000, 'RETURNED'),
(13, 4, 7, 'road', 16500, 'RETURNED'),
(14, 6, 7, 'road', 1200, 'OVERDUE'),
(15, 1, 7, 'air', 2900, 'RETURNED'),
(16, 15, 8, 'rail', 600, 'OVERDUE'),
(17, 10, 8, 'air', 3800, 'RETURNED'),
(18, 14, 9, 'road', 11000, 'ACTIVE'),
(19, 13, 9, 'road', NULL, 'ACTIVE'),
(20, 5, 9, 'rail', 950, 'ACTIVE');

CREATE TABLE treatments (
  treatment_id INTEGER PRIMARY KEY, object_id INTEGER NOT NULL REFERENCES objects (object_id),
  workshop TEXT NOT NULL, kind TEXT NOT NULL, year INTEGER, cost INTEGER
);
INSERT INTO treatments VALUES
(1, 4, 'Escapement Studio', 'repair', 2019, 48000),
(2, 7, 'Stone Care', 'cleaning', 2019, 9500),
(3, 14, 'Warp and Weft', 'repair', 2020, 62000),
(4, 3, 'Paper Lab', 'cleaning', 2020, 1800),
(5, 1, 'Escapement Studio', 'cleaning', 2021, 2400),
(6, 11, 'Paper Lab', 'repair', 2021, 7300),
(7, 4, 'Escapement Studio', 'cleaning', 2022, 5100),
(8, 9, 'Stone Care', 'survey', 2022, 3000),
(9, 14, 'Warp and Weft', 'cleaning', 2023, 8800),
(10, 6, 'Escapement Studio', 'repair', 2023, 3900),
(11, 19, 'Paper Lab', 'survey', 2023, 700),
(12, 4, 'Escapement Studio', 'survey', 2024, 1500),
(13, 2, 'Stone Care', 'repair', 2024, 14200);
