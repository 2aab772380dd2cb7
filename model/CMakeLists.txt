logicov_layer(model)
