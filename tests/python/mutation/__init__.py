"""The mutation run: how many one-word slips in the dbt project does its own build refuse?"""
