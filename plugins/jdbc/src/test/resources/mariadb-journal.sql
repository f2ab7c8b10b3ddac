-- What release c2739cf left when it was killed in an exchange.
CREATE TABLE `t` ( `id` int(11) NOT NULL, PRIMARY KEY (`id`) ) ENGINE=MyISAM
INSERT INTO `t` VALUES (1), (2)
CREATE TABLE `tablewright_backup_6f950d6a7312b4b1_9ef75b1a2db85d3d` ( `id` int(11) NOT NULL ) ENGINE=InnoDB
INSERT INTO `tablewright_backup_6f950d6a7312b4b1_9ef75b1a2db85d3d` VALUES (1), (2)
CREATE TABLE `tablewright_control` ( `target_key` varchar(16) NOT NULL, `exchange_id` varchar(16) NOT NULL, `target_name` varchar(1000), `holder` varchar(1000), `beat` decimal(19,0), `journal` varchar(4000), `exchanged` smallint(6), `backup_record` varchar(2000), `backup_checksum` varchar(100) ) ENGINE=InnoDB
INSERT INTO `tablewright_control` VALUES ('6f950d6a7312b4b1','9ef75b1a2db85d3d','db:shop.t','{\"format\":\"1\",\"purpose\":\"REFRESH\",\"term\":\"PT1S\",\"since\":\"2027-01-01T11:40:51.202312463Z\",\"user\":\"etl\",\"process\":\"23064\",\"thread\":\"1\",\"process_space\":\"elsewhere\"}',86,'{\"format\":\"1\",\"exchange\":\"9ef75b1a2db85d3d\",\"kind\":\"sql\",\"purpose\":\"REFRESH\",\"rows\":\"2\",\"backup\":\"{\\\"format\\\":\\\"1\\\",\\\"id\\\":\\\"1\\\",\\\"exchange\\\":\\\"9ef75b1a2db85d3d\\\",\\\"created_at\\\":\\\"2027-01-01T11:40:57.324211613Z\\\",\\\"rows\\\":\\\"2\\\",\\\"location\\\":\\\"db:shop.tablewright_backup_6f950d6a7312b4b1_9ef75b1a2db85d3d\\\"}\",\"detail.attempts\":\"5887738942439087957\",\"detail.before\":\"2:-6332397334248230346\"}',0,NULL,NULL)
CREATE TABLE `tablewright_load_6f950d6a7312b4b1_9ef75b1a2db85d3d` ( `c0` int(11) NOT NULL, `attempt` decimal(19,0) NOT NULL ) ENGINE=InnoDB
INSERT INTO `tablewright_load_6f950d6a7312b4b1_9ef75b1a2db85d3d` VALUES (7,5887738942439087957), (8,5887738942439087957)
-- MyISAM does not take back what the exchange had deleted by then.
DELETE FROM t WHERE id = 1
