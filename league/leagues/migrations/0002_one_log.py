from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("audit", "0003_one_log"), ("leagues", "0001_initial")]

    operations = [migrations.DeleteModel("Change")]
