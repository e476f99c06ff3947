"""Hey, That's My Fish!"""
