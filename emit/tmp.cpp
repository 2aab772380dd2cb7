namespace logicov {}
