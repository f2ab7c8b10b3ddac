-- What release c2739cf left after one refresh.
CREATE TABLE `t` ( `id` int(11), `flag` tinyint(1), `b` bit(1), `at` datetime ) ENGINE=InnoDB
INSERT INTO `t` VALUES (2,1,0x00,'2024-02-02 10:00:00')
CREATE TABLE `tablewright_backup_6f950d6a7312b4b1_96f7aa7740bdc649` ( `id` int(11), `flag` tinyint(1), `b` bit(1), `at` datetime ) ENGINE=InnoDB
INSERT INTO `tablewright_backup_6f950d6a7312b4b1_96f7aa7740bdc649` VALUES (1,9,0x01,'2024-01-01 10:00:00')
CREATE TABLE `tablewright_control` ( `target_key` varchar(16) NOT NULL, `exchange_id` varchar(16) NOT NULL, `target_name` varchar(1000), `holder` varchar(1000), `beat` decimal(19,0), `journal` varchar(4000), `exchanged` smallint(6), `backup_record` varchar(2000), `backup_checksum` varchar(100) ) ENGINE=InnoDB
INSERT INTO `tablewright_control` VALUES ('6f950d6a7312b4b1','96f7aa7740bdc649','db:shop.t',NULL,2,NULL,1,'{\"format\":\"1\",\"id\":\"1\",\"exchange\":\"96f7aa7740bdc649\",\"created_at\":\"2027-01-01T11:40:14.720277013Z\",\"rows\":\"1\",\"location\":\"db:shop.tablewright_backup_6f950d6a7312b4b1_96f7aa7740bdc649\"}','1:-8527733554191803737')
