-- Ferry services in an invented archipelago.

CREATE TABLE ports (id INTEGER PRIMARY KEY, name TEXT NOT NULL, island TEXT NOT NULL, berths INTEGER, opened_year INTEGER);
INSERT INTO ports VALUES
(1, 'Saltwick', 'Great Orra', 6, 1862),
(2, 'Gull Haven', 'Great Orra', 3, 1904),
(3, 'Northpier', 'Great Orra', 4, 1971),
(4, 'Kelp Bay', 'Little Orra', 2, 1923),
(5, 'Cinder Quay', 'Little Orra', 1, NULL),
(6, 'Tern Point', 'Skerrow', 2, 1958),
(7, 'Old Slip', 'Skerrow', 1, 1847),
(8, 'Herring Bay', 'Vessay', 5, 1889),
(9, 'Longstrand', 'Vessay', 2, 1996),
(10, 'Beacon Rock', 'Farholm', 1, 2008);

CREATE TABLE operators (id INTEGER PRIMARY KEY, name TEXT NOT NULL, founded_year INTEGER, employees INTEGER);
INSERT INTO operators VALUES
(1, 'Orra Steam Packet', 1871, 410),
(2, 'Blue Sound Lines', 1964, 185),
(3, 'Skerrow Community Ferries', 1988, 32),
(4, 'SwiftCat', 2009, 74),
(5, 'Outer Isles Freight', 1952, 96),
(6, 'Harbour Hopper', 2021, 8);

CREATE TABLE vessels (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL, type TEXT NOT NULL,
  operator_id INTEGER NOT NULL REFERENCES operators (id), home_port_id INTEGER REFERENCES ports (id),
  built_year INTEGER, refit_year INTEGER, passenger_capacity INTEGER, car_capacity INTEGER, speed_knots REAL
);
INSERT INTO vessels VALUES
(1, 'Northern Light', 'ro-ro', 1, 1, 1994, 2016, 820, 110, 17.5),
(2, 'Isle of Vessay', 'ro-ro', 1, 8, 2007, 2021, 650, 125, 18.0),
(3, 'Cormorant', 'ro-ro', 1, 1, 1983, 2009, 480, 62, 14.0),
(4, 'Morning Tide', 'launch', 1, 2, 2001, NULL, 90, 0, 12.0),
(5, 'Blue Horizon', 'ro-ro', 2, 3, 2015, NULL, 700, 96, 19.5),
(6, 'Blue Petrel', 'catamaran', 2, 3, 2011, 2022, 300, 24, 28.0),
(7, 'Sandpiper', 'launch', 2, 4, 1998, 2012, 60, 0, 10.5),
(8, 'Puffin', 'launch', 3, 6, 1989, 2004, 45, 2, 9.0),
(9, 'Isle of Skerrow', 'ro-ro', 3, 6, 2003, NULL, 150, 18, 11.5),
(10, 'Arrow', 'catamaran', 4, 1, 2018, NULL, 340, 0, 34.0),
(11, 'Javelin', 'catamaran', 4, 8, 2022, NULL, 380, 0, 34.0),
(12, 'Dart', 'catamaran', 4, 1, 2010, 2019, 220, 0, 30.0),
(13, 'Stalwart', 'freighter', 5, 3, 1991, 2014, 12, 140, 13.0),
(14, 'Endurance', 'freighter', 5, NULL, 1979, 2011, 12, 85, 12.5);

CREATE TABLE routes (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL,
  origin_id INTEGER NOT NULL REFERENCES ports (id), destination_id INTEGER NOT NULL REFERENCES ports (id),
  operator_id INTEGER NOT NULL REFERENCES operators (id),
  distance_km REAL, duration_min INTEGER, foot_fare REAL, car_fare REAL
);
INSERT INTO routes VALUES
(1, 'Vessay Mail', 1, 8, 1, 74, 140, 18.5, 64),
(2, 'Inner Sound', 1, 4, 1, 21, 50, 7.0, 28),
(3, 'Harbour Link', 2, 1, 1, 8, 25, 3.2, NULL),
(4, 'North Passage', 3, 6, 2, 46, 80, 12.0, 45),
(5, 'Kelp Shuttle', 4, 5, 2, 5, 18, 2.5, NULL),
(6, 'Skerrow Lifeline', 6, 4, 3, 17, 55, 4.0, 16),
(7, 'Vessay Express', 1, 8, 4, 76, 75, 29.0, NULL),
(8, 'Farholm Flyer', 8, 10, 4, 112, 115, 38.0, NULL),
(9, 'Night Freight', 3, 9, 5, 91, 235, 15.0, 52),
(10, 'Strand Crossing', 8, 6, 2, 39, 65, 11.0, 41),
(11, 'Summer Circle', 1, 6, 1, 58, 130, 16.0, 55);

CREATE TABLE sailings (
  id INTEGER PRIMARY KEY, route_id INTEGER NOT NULL REFERENCES routes (id),
  vessel_id INTEGER NOT NULL REFERENCES vessels (id),
  sailed_on TEXT NOT NULL, status TEXT NOT NULL, passengers INTEGER, cars INTEGER, delay_min INTEGER
);
INSERT INTO sailings VALUES
(1, 1, 1, '2023-10-06', 'completed', 512, 88, 0),
(2, 2, 3, '2023-10-06', 'completed', 203, 41, 12),
(3, 4, 5, '2023-10-21', 'completed', 344, 70, 5),
(4, 7, 10, '2023-11-03', 'cancelled', NULL, NULL, NULL),
(5, 1, 2, '2023-11-03', 'completed', 618, 119, 47),
(6, 6, 8, '2023-11-18', 'completed', 19, 2, 0),
(7, 9, 13, '2023-12-01', 'completed', 7, 126, 22),
(8, 8, 11, '2023-12-15', 'cancelled', NULL, NULL, NULL),
(9, 1, 1, '2023-12-22', 'completed', 790, 108, 35),
(10, 3, 4, '2024-01-09', 'completed', 41, 0, 0),
(11, 7, 10, '2024-01-23', 'cancelled', NULL, NULL, NULL),
(12, 4, 6, '2024-01-23', 'diverted', 122, 15, 95),
(13, 6, 9, '2024-02-10', 'completed', 64, 12, 8),
(14, 2, 3, '2024-02-24', 'cancelled', NULL, NULL, NULL),
(15, 10, 5, '2024-03-08', 'completed', 281, 54, 3),
(16, 1, 1, '2024-03-29', 'completed', 731, 104, 14),
(17, 7, 12, '2024-03-29', 'completed', 214, 0, 0),
(18, 5, 7, '2024-04-13', 'completed', 28, 0, 0),
(19, 9, 13, '2024-04-26', 'diverted', 4, 98, 130),
(20, 8, 11, '2024-05-04', 'completed', 236, 0, 6),
(21, 2, 1, '2024-05-18', 'completed', 377, 66, 0),
(22, 4, 5, '2024-06-01', 'completed', 566, 91, 18),
(23, 7, 10, '2024-06-15', 'completed', 331, 0, 4),
(24, 1, 2, '2024-06-15', 'completed', 640, 122, 9),
(25, 6, 8, '2024-07-06', 'completed', 43, 1, 31),
(26, 7, 11, '2024-07-20', 'completed', 372, 0, 0),
(27, 1, 1, '2024-07-20', 'completed', 808, 110, 26),
(28, 10, 6, '2024-08-03', 'completed', 288, 23, 0),
(29, 3, 4, '2024-08-17', 'completed', 86, 0, 2),
(30, 4, 5, '2024-08-31', 'completed', 602, 95, 41);
