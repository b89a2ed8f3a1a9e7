// MongoDB's image runs this once, on an empty volume. Collections and indexes are sqlsight's own to make.
const password = process.env.SQLSIGHT_MONGODB_PASSWORD;
if (!password) throw new Error("SQLSIGHT_MONGODB_PASSWORD is not set.");

db.getSiblingDB("sqlsight").createUser({ user: "sqlsight", pwd: password, roles: ["readWrite"] });
