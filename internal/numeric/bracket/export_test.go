package bracket

const Reach = reach

var SumOfProducts, ProductExcessBySplitting = sumOfProducts, productExcessBySplitting
