-- Power stations of an invented country. Plants and their generating units have look-alike columns.

CREATE TABLE regions (region_id INTEGER PRIMARY KEY, name TEXT NOT NULL, population INTEGER, peak_demand_mw INTEGER);
INSERT INTO regions VALUES
(1, 'Highmoor', 420000, 510),
(2, 'Estuary', 2350000, 2140),
(3, 'Sunvale', 980000, 1020),
(4, 'Ironfield', 1610000, 2480),
(5, 'West Cape', 305000, 290),
(6, 'Lakeland', 150000, 160);

CREATE TABLE companies (company_id INTEGER PRIMARY KEY, name TEXT NOT NULL, headquarters TEXT, founded_year INTEGER);
INSERT INTO companies VALUES
(1, 'Crown Hydro', 'Fellbridge', 1931),
(2, 'Estuary Power', 'Port Ember', 1957),
(3, 'Brightfield Renewables', 'Amberley Cross', 2006),
(4, 'Gale Energy', 'Port Ember', 1999),
(5, 'Turbine Services', 'Forgeham', 1984),
(6, 'Civic Pension Fund', 'Port Ember', 1948),
(7, 'Tideworks', NULL, 2020);

CREATE TABLE plants (
  plant_id INTEGER PRIMARY KEY, name TEXT NOT NULL, fuel TEXT NOT NULL,
  region_id INTEGER NOT NULL REFERENCES regions (region_id),
  owner_id INTEGER NOT NULL REFERENCES companies (company_id),
  operator_id INTEGER NOT NULL REFERENCES companies (company_id),
  capacity_mw INTEGER, export_limit_mw INTEGER, opened_year INTEGER, staff INTEGER
);
INSERT INTO plants VALUES
(1, 'Raven Falls', 'hydro', 1, 1, 1, 360, 360, 1938, 44),
(2, 'Black Tarn', 'hydro', 1, 1, 5, 180, 150, 1962, 19),
(3, 'Ember Point', 'gas', 2, 2, 2, 1200, 1050, 1996, 130),
(4, 'Marsh End', 'gas', 2, 6, 2, 450, 450, 2010, 52),
(5, 'Shingle Ness', 'nuclear', 2, 2, 2, 1100, 1100, 1984, 540),
(6, 'Amber Plain', 'solar', 3, 3, 3, 140, 100, 2017, 6),
(7, 'Dry Creek', 'solar', 3, 6, 3, 90, 90, 2022, NULL),
(8, 'Forgeham', 'coal', 4, 2, 5, 800, 640, 1971, 260),
(9, 'Slag Hill', 'gas', 4, 2, 5, 300, 300, 2003, 38),
(10, 'Cape Array', 'wind', 5, 4, 4, 400, 320, 2015, 27),
(11, 'Windy Edge', 'wind', 1, 6, 4, 120, 120, 2008, 9),
(12, 'Long Ridge', 'wind', 3, 3, 4, 75, 60, 2019, NULL);

CREATE TABLE units (
  unit_id INTEGER PRIMARY KEY, plant_id INTEGER NOT NULL REFERENCES plants (plant_id), name TEXT NOT NULL,
  maker TEXT, capacity_mw INTEGER, installed_year INTEGER, status TEXT NOT NULL
);
INSERT INTO units VALUES
(1, 1, 'RF-1', 'Millrace', 120, 1938, 'standby'),
(2, 1, 'RF-2', 'Millrace', 120, 1951, 'running'),
(3, 1, 'RF-3', 'Axial Works', 120, 2005, 'running'),
(4, 2, 'BT-1', 'Millrace', 180, 1962, 'running'),
(5, 3, 'EP-1', 'Axial Works', 380, 1996, 'running'),
(6, 3, 'EP-2', 'Axial Works', 380, 1998, 'standby'),
(7, 3, 'EP-3', 'Rotorline', 440, 2012, 'running'),
(8, 4, 'ME-1', 'Rotorline', 450, 2010, 'running'),
(9, 5, 'SN-1', 'Steamcore', 550, 1984, 'running'),
(10, 5, 'SN-2', 'Steamcore', 550, 1987, 'running'),
(11, 6, 'AP-1', 'Lumen Cell', 140, 2017, 'running'),
(12, 7, 'DC-1', 'Lumen Cell', 90, 2022, 'running'),
(13, 8, 'FH-1', 'Steamcore', 400, 1971, 'mothballed'),
(14, 8, 'FH-2', 'Steamcore', 400, 1974, 'standby'),
(15, 9, 'SH-1', 'Axial Works', 300, 2003, 'standby'),
(16, 10, 'CA-1', 'Rotorline', 160, 2015, 'running'),
(17, 10, 'CA-2', 'Rotorline', 240, 2023, 'running'),
(18, 11, 'WE-1', NULL, 120, 2008, 'running'),
(19, 12, 'LR-1', 'Rotorline', 75, 2019, 'running');

CREATE TABLE outages (
  outage_id INTEGER PRIMARY KEY, unit_id INTEGER NOT NULL REFERENCES units (unit_id),
  started_on TEXT NOT NULL, cause TEXT NOT NULL, expected_hours INTEGER, actual_hours INTEGER, lost_mwh INTEGER
);
INSERT INTO outages VALUES
(1, 14, '2023-01-17', 'fault', 24, 71, 19800),
(2, 16, '2023-02-08', 'storm', 12, 30, 3100),
(3, 9, '2023-04-03', 'maintenance', 600, 580, 319000),
(4, 5, '2023-05-22', 'maintenance', 168, 190, 50500),
(5, 2, '2023-08-14', 'drought', 240, 640, 38400),
(6, 4, '2023-08-20', 'drought', 240, 310, 27900),
(7, 14, '2023-10-02', 'fault', 48, 44, 12300),
(8, 18, '2023-11-03', 'storm', 8, 8, 720),
(9, 16, '2024-01-23', 'storm', 12, 54, 6900),
(10, 17, '2024-01-23', 'storm', 12, 20, 3800),
(11, 7, '2024-02-12', 'fault', NULL, 6, 2500),
(12, 14, '2024-03-05', 'maintenance', 336, 402, 96000),
(13, 10, '2024-04-08', 'maintenance', 620, 615, 338000),
(14, 5, '2024-06-19', 'fault', 10, 15, 4600),
(15, 11, '2024-07-11', 'fault', 4, 3, 290),
(16, 14, '2024-09-27', 'fault', 36, 118, 33000),
(17, 2, '2024-10-14', 'maintenance', 96, 90, 5400);

CREATE TABLE generation (
  plant_id INTEGER NOT NULL REFERENCES plants (plant_id), year INTEGER NOT NULL,
  gross_gwh INTEGER, net_gwh INTEGER, co2_kilotonnes INTEGER, PRIMARY KEY (plant_id, year)
);
INSERT INTO generation VALUES
(1, 2023, 1010, 995, 0), (1, 2024, 1340, 1322, 0),
(2, 2023, 420, 412, 0), (2, 2024, 590, 581, 0),
(3, 2023, 6100, 5920, 2260), (3, 2024, 5480, 5310, 2030),
(4, 2023, 2300, 2240, 830), (4, 2024, 2050, 1990, 740),
(5, 2023, 8600, 8050, 0), (5, 2024, 8540, 7990, 0),
(6, 2023, 205, 202, 0), (6, 2024, 198, 195, 0),
(7, 2024, 131, 129, 0),
(8, 2023, 1450, 1310, 1390), (8, 2024, 1040, 930, 990),
(9, 2023, 380, 366, 175), (9, 2024, 290, 279, 134),
(10, 2023, 1120, 1098, 0), (10, 2024, 1510, 1481, 0),
(11, 2023, 330, 324, 0), (11, 2024, 345, 338, 0);
