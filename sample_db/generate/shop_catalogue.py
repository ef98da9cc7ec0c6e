"""What the shop sells, who supplies it and who works there."""

from sample_db.generate.common import numbered, table

EMPLOYEES = table(
    "id first_name last_name title department manager_id birth_date hire_date salary",
    """
    1|Helen|Okafor|Chief Executive|Management||1972-04-19|2018-03-01|148000
    2|Tomás|Herrera|Support Manager|Support|1|1981-09-02|2018-09-17|84000
    3|Ingrid|Solberg|Operations Manager|Warehouse|1|1978-12-11|2019-01-07|88000
    4|Wei|Zhang|Finance Manager|Finance|1|1984-06-25|2019-05-13|96000
    5|Nadia|Haddad|Support Rep|Support|2|1991-02-14|2019-10-01|54000
    6|Peter|Novak|Support Rep|Support|2|1988-07-30|2020-02-03|52500
    7|Renée|Laurent|Support Rep|Support|2|1994-11-08|2020-08-24|51000
    8|Samuel|Adeyemi|Shift Leader|Warehouse|3|1986-03-22|2020-06-15|56000
    9|Greta|Bauer|Buyer|Purchasing|3|1990-05-05|2021-04-12|63000
    10|Diego|Rojas|Packer|Warehouse|8|1998-01-27|2021-11-01|38000
    11|Aisha|Rahman|Accountant|Finance|4|1993-08-16|2022-03-14|63000
    12|Colin|Byrne|Packer|Warehouse|8|2000-10-03|2023-09-04|36500
    13|Mei|Lin|Packer|Warehouse|8|2002-04-09|2024-10-21|35000
    14|Isaac|Feldman|Support Rep|Support|2|1999-12-29|2025-11-17|46000
    """,
)
SUPPLIERS = table(
    "id name city country",
    """
    1|Fonderie Beaulac|Lille|France
    2|Kurogane Blades|Seki|Japan
    3|Serra Alta Cafés|Belo Horizonte|Brazil
    4|Thornbury Pottery|Stoke-on-Trent|United Kingdom
    5|Rheinwerk Geräte|Cologne|Germany
    6|Nilgiri Leaf Company|Coonoor|India
    7|Olivar del Sur|Jaén|Spain
    8|Lakeshore Mills|Milwaukee|United States
    9|Linnéa Textil|Borås|Sweden
    10|Harbour Glassworks|Halifax|Canada
    """,
)
CATEGORIES = numbered(
    table("name", "Cookware\nKnives\nCoffee\nTea\nTableware\nAppliances\nPantry\nBakeware\nLinens")
)
TAGS = numbered(
    table(
        "name", "organic\nhandmade\ngift\nfair trade\ndishwasher safe\nvegan\nrecycled\nclearance"
    )
)
# Popularity weighs how often a product is ordered; at 0 it never is.
PRODUCTS = table(
    "name category supplier_id price weight_kg popularity tags",
    """
    Cast Iron Skillet|Cookware|1|44.00|2.4|9|gift,recycled
    Enamel Casserole|Cookware|1|189.00|5.1|3|gift,handmade
    Copper Saucepan|Cookware|1|129.00|1.6|2|handmade
    Carbon Steel Wok|Cookware|2|54.00|1.5|5|
    Crêpe Pan|Cookware|1|36.50|1.1|4|
    Stockpot|Cookware|5|79.00|2.9|3|dishwasher safe,recycled
    Paella Pan|Cookware|7|42.00|1.8|0|
    Chef's Knife|Knives|2|119.00|0.24|6|gift,handmade
    Paring Knife|Knives|2|39.00|0.07|5|handmade
    Bread Knife|Knives|2|64.00|0.19|3|
    Santoku|Knives|2|98.00|0.18|4|gift,handmade
    Whetstone|Knives|2|34.00|0.8|3|
    Cleaver|Knives|5|72.00|0.45|1|
    Espresso Beans|Coffee|3|16.50|0.5|18|fair trade,vegan
    Cerrado Filter Roast|Coffee|3|14.00|0.5|13|organic,fair trade,vegan
    Decaf Blend|Coffee|3|13.50|0.5|6|organic,vegan
    Moka Pot|Coffee|5|32.00|0.6|6|gift,recycled
    Cafetière|Coffee|1|28.00|0.7|6|dishwasher safe
    Ceramic Dripper|Coffee|4|22.00|0.35|4|handmade,dishwasher safe
    Earl Grey|Tea|6|8.50|0.125|12|fair trade,vegan
    Masala Chai|Tea|6|9.00|0.125|10|organic,fair trade,vegan
    Darjeeling First Flush|Tea|6|18.00|0.1|5|organic,gift,vegan
    Sencha|Tea|6|12.00|0.1|6|organic,vegan
    Chamomile Blossoms|Tea|6|6.50|0.05|5|organic,vegan
    Stoneware Teapot|Tea|4|46.00|0.9|4|handmade,gift
    Dinner Plate|Tableware|4|18.00|0.7|8|dishwasher safe
    Soup Bowl|Tableware|4|14.00|0.45|7|dishwasher safe
    Speckled Mug|Tableware|4|12.00|0.35|14|handmade,gift,dishwasher safe
    Serving Platter|Tableware|4|48.00|1.7|2|handmade
    Butter Dish|Tableware|4|19.50|0.5|2|
    Walnut Salad Servers|Tableware||26.00||2|handmade,gift
    Stand Mixer|Appliances|5|429.00|9.8|2|
    Espresso Machine|Appliances|5|649.00|11.2|1|gift
    Burr Grinder|Appliances|5|139.00|2.3|3|
    Gooseneck Kettle|Appliances|5|79.00|1.2|4|
    Hand Blender|Appliances|5|59.00|0.9|3|
    Waffle Iron|Appliances|5|69.00|2.6|2|
    Ice Cream Maker|Appliances|5|219.00|8.4|0|
    Olive Oil|Pantry|7|17.00|0.95|15|organic,vegan
    Sherry Vinegar|Pantry|7|9.50|0.6|5|vegan
    Smoked Paprika|Pantry|7|4.50|0.075|8|vegan
    Saffron|Pantry|7|11.00|0.002|4|gift,vegan
    Wildflower Honey|Pantry|8|10.50|0.45|8|organic
    Rye Flour|Pantry|8|5.50|1.5|6|organic,vegan
    Dark Chocolate|Pantry|3|6.00|0.1|11|fair trade,vegan,gift
    Loaf Tin|Bakeware|8|16.00|0.5|5|dishwasher safe,recycled
    Rolling Pin|Bakeware|8|21.00|0.6|4|handmade
    Proofing Basket|Bakeware||19.00||4|handmade
    Muffin Tray|Bakeware|8|18.00|0.7|3|dishwasher safe
    Pizza Stone|Bakeware|4|39.00|3.2|3|
    Madeleine Mould|Bakeware|1|24.00|0.3|0|
    Striped Apron|Linens|9|34.00|0.25|5|organic,gift
    Tablecloth|Linens|9|68.00|0.7|2|organic
    Napkin Set|Linens|9|28.00|0.3|4|organic,gift
    Oven Mitts|Linens|9|19.00||5|recycled
    """,
)
# The last day on which each was sold.
DISCONTINUED = {"Cleaver": "2023-06-30", "Waffle Iron": "2024-02-29", "Butter Dish": "2024-12-31"}
