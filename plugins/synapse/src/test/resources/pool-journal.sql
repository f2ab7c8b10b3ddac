-- What release c2739cf left in the stand-in when it had switched one of two partitions.
CREATE TABLE [dbo].[t] ([id] int) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP, PARTITION ([id] RANGE LEFT FOR VALUES (10)))
INSERT INTO [dbo].[t] VALUES (1), (11)
CREATE SCHEMA [tablewright]
CREATE TABLE [tablewright].[tablewright_control] (target_key NVARCHAR(16) NOT NULL, exchange_id NVARCHAR(16) NOT NULL, target_name NVARCHAR(1000), holder NVARCHAR(1000), beat DECIMAL(19, 0), journal NVARCHAR(4000), exchanged SMALLINT, backup_record NVARCHAR(2000), backup_checksum NVARCHAR(100)) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP)
CREATE TABLE [tablewright].[tablewright_load_61439f2d3f1b6e49_9ac3c9544bae3c51] (c0 bigint NULL, attempt bigint NULL) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP)
CREATE TABLE [tablewright].[tablewright_backup_61439f2d3f1b6e49_9ac3c9544bae3c51] WITH (DISTRIBUTION = ROUND_ROBIN, HEAP) AS SELECT * FROM [dbo].[t]
CREATE TABLE [tablewright].[tablewright_twin_61439f2d3f1b6e49_9ac3c9544bae3c51] ([id] int NULL) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP, PARTITION ([id] RANGE LEFT FOR VALUES (10)))
INSERT INTO [tablewright].[tablewright_load_61439f2d3f1b6e49_9ac3c9544bae3c51] VALUES (2, 6500874087623124391), (12, 6500874087623124391)
INSERT INTO [tablewright].[tablewright_twin_61439f2d3f1b6e49_9ac3c9544bae3c51] VALUES (2), (12)
INSERT INTO [tablewright].[tablewright_control] VALUES ('61439f2d3f1b6e49', '9ac3c9544bae3c51', 'db:dw.dbo.t', NULL, 2, '{"format":"1","exchange":"9ac3c9544bae3c51","kind":"sql","purpose":"REFRESH","rows":"2","backup":"{\"format\":\"1\",\"id\":\"1\",\"exchange\":\"9ac3c9544bae3c51\",\"created_at\":\"2027-01-01T11:48:32.816115173Z\",\"rows\":\"2\",\"location\":\"db:dw.tablewright.tablewright_backup_61439f2d3f1b6e49_9ac3c9544bae3c51\"}","detail.attempts":"6500874087623124391","detail.before":"2:69391616480483177"}', 0, NULL, NULL)
ALTER TABLE [tablewright].[tablewright_twin_61439f2d3f1b6e49_9ac3c9544bae3c51] SWITCH PARTITION 1 TO [dbo].[t] PARTITION 1 WITH (TRUNCATE_TARGET = ON)
